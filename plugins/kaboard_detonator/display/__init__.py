"""What people see: the scene, its grid, its story and its pictures."""
