"""`python -m facesynth.cli`."""

from facesynth.cli import main

raise SystemExit(main())
