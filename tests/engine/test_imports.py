import subprocess
import sys


def test_the_default_method_on_photos_needs_no_slow_library():
    code = (
        "import sys; from facesynth.cli import main; from facesynth import methods;"
        "[methods.method_named(name) for name in methods.method_names()];"
        "main(['learn', '--pixels', '400']); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    modules = set(done.stdout.split())
    assert "facesynth.methods.motion.judging" in modules
    assert not modules & {"sklearn", "skimage", "matplotlib", "av", "joblib"}
