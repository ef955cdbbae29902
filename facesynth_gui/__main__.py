"""`python -m facesynth_gui`."""

from facesynth_gui.app import main

raise SystemExit(main())
