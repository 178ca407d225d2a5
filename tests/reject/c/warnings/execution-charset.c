// flags: -fexec-charset=latin1
const char *fits = "café", *unicode = u8"5 €";
const char *price = "5 €"; // error: has no `€`
