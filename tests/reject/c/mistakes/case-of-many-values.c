void grade(int mark) {
    switch (mark) {
    case 1, 2: break; // error: takes one constant
    case > 5: break; // error: takes one constant
    }
}
// advice: its own label
// advice: to test for a range
