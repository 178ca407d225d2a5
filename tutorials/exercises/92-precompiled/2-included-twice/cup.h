struct cup { int millilitres; };
