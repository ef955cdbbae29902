"""What every layer uses: arrays, pictures, errors, progress and parallel maps."""
