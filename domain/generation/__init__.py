"""From materials to an outline, from an outline to lessons, and the co-pilot that reworks a block."""
