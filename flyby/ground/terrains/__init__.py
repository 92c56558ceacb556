"""What a terrain is: its keys, the built-in types, their files, and routes through them."""
