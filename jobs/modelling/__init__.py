"""Preparing 3D models, with glTF-Transform in a child process."""
