struct box {
    long width, height, depth;
};
