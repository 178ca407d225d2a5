int price(char size);
