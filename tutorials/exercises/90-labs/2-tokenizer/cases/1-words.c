int cents = 350;
long _total2 = cents * 2;
