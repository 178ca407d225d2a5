int serve(void);

int main(void) {
    return serve();
}
