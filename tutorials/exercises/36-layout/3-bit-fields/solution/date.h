struct date {
    unsigned short day : 5;
    unsigned short month : 4;
    unsigned short year : 7;
};
