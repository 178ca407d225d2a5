struct Game { void run(); };
int main() { Game.run(); } // error: `Game` is a type, but a value is needed here
// advice: make an object
