struct box {
    int width, height, depth;
};
