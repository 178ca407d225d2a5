int concept, requires, module;
int sum() { return concept requires; } // error: expected `;`
