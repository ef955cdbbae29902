"""The files that the random user has: one of each kind that the window takes, all small."""

import shutil

import PIL.Image

from tests.engine.heads import view
from tests.engine.inputs.pictures import save_video
from tests.engine.spoiled import with_a_cup


class Files:
    def __init__(self, folder, photos, database):
        self.folder, self.photos = folder, photos
        self.project = folder / "work.facesynth"
        self.recovery, self.exports = folder / "recovery", folder / "exports"
        self.exports.mkdir()

        self.spoiled = self._folder("spoiled", {p.name: p.pixels for p in with_a_cup().photos})
        shutil.copy(self.spoiled / "a.png", self.spoiled / "copy of a.png")
        poses = [(pan, tilt) for tilt in (-20, 0, 20) for pan in (-20, 0, 20)]
        grid = self._folder("grid", {f"{i}.png": view(pose) for i, pose in enumerate(poses)})
        turn = [view(pan) for pan in range(-60, 61, 15)]
        self.clips = [
            save_video(folder / name, frames, rate=5)
            for name, frames in (("turn.mp4", turn), ("<b>back.mp4", turn[:3:-1]))
        ]
        lone = photos, self.spoiled, grid, database, *self.clips, self.project, folder / "missing"
        self.inputs = [*([path] for path in lone), [photos / "1.png", photos / "2.png"]]
        """Each is what may be chosen or dropped at one time."""

        self.labels, self.lesson_text = folder / "labels.csv", folder / "lesson.toml"
        rows = (f"{name}.png,{ord(name)},{name.isdigit()}" for name in "0123abcde")
        self.labels.write_text("\n".join(["photo,lux,mood", *rows]), "utf-8")
        self.lesson_text.write_text('[line]\ntitle = "{photos} Fotos"', "utf-8")

    def _folder(self, name, pictures):
        (folder := self.folder / name).mkdir()
        for file, pixels in pictures.items():
            PIL.Image.fromarray(pixels).save(folder / file)
        return folder
