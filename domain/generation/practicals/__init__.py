"""Reading a written procedure as the plan of a 3D practical."""
