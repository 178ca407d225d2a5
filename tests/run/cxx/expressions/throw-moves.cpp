struct Token {
    int *moves;
    Token(int *moves) : moves(moves) {}
    Token(const Token &) = default;
    Token(Token &&other) : moves(other.moves) { ++*moves; }
};

int main() {
    int moves = 0;
    Token outside(&moves);
    try { throw outside; } catch (const Token &) {}
    try { Token inside(&moves); throw inside; } catch (const Token &) {}
    return moves - 1;
}
