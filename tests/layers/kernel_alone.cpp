// Only its linking is tested.
int main() { return 0; }
