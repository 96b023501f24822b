"""An organisation's library of 3D models, and the collections that it can take more from."""
