// The faces were rendered beforehand on a lattice of the map. This only chooses which one to show.

const byId = (id) => document.getElementById(id);
const [face, map, probe, caption, play] = ["face", "map", "probe", "caption", "play"].map(byId);
const { columns, homeRow, wraps, points, pictures, captions } = JSON.parse(byId("lattice").text);
const rows = points.length / columns;
const drawing = map.querySelector("svg").viewBox.baseVal;

const TURN_MILLISECONDS = 4000;
const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

const clamp = (value, most) => Math.min(Math.max(value, 0), most);
const wrapped = (column) => ((column % columns) + columns) % columns;

// Both may be fractions, so that a slow drag adds up.
let column, row;
let shown, animation;

function moveTo(toColumn, toRow) {
  column = wraps ? wrapped(toColumn) : clamp(toColumn, columns - 1);
  row = clamp(toRow, rows - 1);
  const frame = Math.round(row) * columns + wrapped(Math.round(column));
  if (frame === shown) return;
  shown = frame;
  face.src = pictures[frame];
  face.ariaValueNow = frame % columns;
  caption.textContent = captions[frame];
  const [x, y] = points[frame];
  probe.style.left = `${(100 * x) / drawing.width}%`;
  probe.style.top = `${(100 * y) / drawing.height}%`;
}

function moveNear(x, y) {
  const distances = points.map((point) => Math.hypot(point[0] - x, point[1] - y));
  const frame = distances.indexOf(Math.min(...distances));
  moveTo(frame % columns, Math.floor(frame / columns));
}

// Calls `follow` with the pointer's place and its place before, as shares of the element's size.
function onDrag(element, follow) {
  let before;
  const track = (event) => {
    if (!event.isPrimary || !element.hasPointerCapture(event.pointerId)) return;
    const box = element.getBoundingClientRect();
    const now = { x: (event.x - box.x) / box.width, y: (event.y - box.y) / box.height };
    follow(now, before ?? now);
    before = now;
  };
  element.addEventListener("pointermove", track);
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    setPlaying(false);
    element.setPointerCapture(event.pointerId);
    before = undefined;
    track(event);
  });
}

function setPlaying(isPlaying) {
  play.ariaPressed = isPlaying;
  cancelAnimationFrame(animation);
  let last;
  let direction = 1;
  const advance = (time) => {
    moveTo(column + (direction * columns * (time - (last ?? time))) / TURN_MILLISECONDS, row);
    if (!wraps && column === 0) direction = 1;
    if (!wraps && column === columns - 1) direction = -1;
    last = time;
    animation = requestAnimationFrame(advance);
  };
  if (isPlaying) animation = requestAnimationFrame(advance);
}

onDrag(map, ({ x, y }) => moveNear(x * drawing.width, y * drawing.height));
onDrag(face, (now, before) =>
  moveTo(column + (now.x - before.x) * columns, row - (now.y - before.y) * rows),
);

play.addEventListener("click", () => setPlaying(play.ariaPressed !== "true"));

addEventListener("keydown", (event) => {
  const step = { ...KEY_STEPS, Home: [-column, 0], End: [columns - 1 - column, 0] }[event.key];
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  setPlaying(false);
  moveTo(column + step[0], row + step[1]);
});

byId("legend").addEventListener("change", ({ target }) => {
  byId(target.getAttribute("aria-controls")).toggleAttribute("hidden", !target.checked);
});

moveTo(Math.floor(columns / 2), homeRow);
