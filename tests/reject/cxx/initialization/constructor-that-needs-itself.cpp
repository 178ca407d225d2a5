struct Copy;
struct Original { Original(); Original(Original &); Original(Copy); };
struct Copy { Copy(Original); };
Original &&expiring();
Original original = expiring(); // error: needs itself
