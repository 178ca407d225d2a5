int T, p;
