"""File students' work under `submitted/`, and keep track of whose it is."""
