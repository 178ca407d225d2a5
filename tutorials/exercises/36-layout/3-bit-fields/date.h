struct date {
    unsigned day;
    unsigned month;
    unsigned year;
};
