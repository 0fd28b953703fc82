// The player: one clock, the picture, and the measurements drawn over it.

const FRAME_SLACK = 0.001; // s past a frame's timestamp, so that rounding never shows the frame before.
const video = $("video");
const view = media.view ?? data.view;
const outlines = grouped(tables.outlines, (row) => `${row.object} ${row.frame}`);
const player = { time: data.span?.[0] ?? 0, finding: null, watchers: [] };

function frameIndexAt(time) {
  const next = tables.frames.findIndex((row) => row.t > time + 2 * FRAME_SLACK);
  return next < 0 ? tables.frames.length - 1 : Math.max(0, next - 1);
}

function showTime(time) {
  player.time = time;
  for (const watcher of player.watchers) watcher();
}

function seek(time) {
  const wanted = clamp(time, ...data.span);
  if (media.mp4) video.currentTime = Math.max(0, wanted - media.start + FRAME_SLACK);
  showTime(wanted);
}

function step(frames) {
  video.pause();
  const index = clamp(frameIndexAt(player.time) + frames, 0, tables.frames.length - 1);
  seek(tables.frames[index]?.t ?? player.time + frames * 0.02);
}

function timeLabel() {
  const frame = tables.frames[frameIndexAt(player.time)];
  return `${player.time.toFixed(2)} s${frame ? ` · frame ${frame.frame}` : ""}`;
}

// Tracks, masks and contacts at the current frame. `pen` is one line's width in canvas pixels.
function drawMarks(context, width, pen) {
  const zoom = width / view.width;
  const at = (row) => [(row.image_x - view.x) * zoom, (row.image_y - view.y) * zoom];
  const frame = tables.frames[frameIndexAt(player.time)] ?? { t: player.time };
  const [from, to] = (video.paused && player.finding?.window) || [Infinity, -Infinity];
  const stroke = (path, colour, dashes = []) => {
    context.setLineDash(dashes);
    for (const [style, lineWidth] of [["#0009", 3 * pen], [colour, 1.5 * pen]]) {
      Object.assign(context, { strokeStyle: style, lineWidth, lineCap: "round", lineJoin: "round" });
      context.stroke(path);
    }
    context.setLineDash([]);
  };
  const label = (text, x, y, colour) => {
    Object.assign(context, { font: `600 ${12 * pen}px system-ui, sans-serif`, textBaseline: "middle" });
    Object.assign(context, { fillStyle: colour, strokeStyle: "#000c", lineWidth: 3 * pen });
    const left = Math.min(x, width - context.measureText(text).width - 2 * pen);
    context.strokeText(text, left, y);
    context.fillText(text, left, y);
  };
  const concerns = (row) => row.t >= from - FRAME_SLACK && row.t <= to + FRAME_SLACK && (player.finding.object ?? row.object) === row.object;
  for (const [object, rows] of tracks) {
    const colour = colourOf(object);
    const trail = rows.filter((row) => row.t <= frame.t + FRAME_SLACK && row.t > frame.t - data.trail);
    stroke(new Path2D(pathOf(trail.map(at))), colour);
    const studied = new Path2D();
    for (const [x, y] of rows.filter(concerns).map(at)) studied.roundRect(x - 2 * pen, y - 2 * pen, 4 * pen, 4 * pen, 2 * pen);
    context.fillStyle = colour;
    context.fill(studied);
    const now = trail.at(-1);
    if (!now || Math.abs(now.t - frame.t) > FRAME_SLACK) continue;
    const [x, y] = at(now);
    const [long, short] = [now.length, now.width].map((side) => ((side || now.size || 0) * zoom) / 2 + 2 * pen);
    const outline = outlines.get(`${object} ${now.frame}`);
    const mask = new Path2D(outline ? `${pathOf(outline.map(at))}Z` : "");
    if (!outline) mask.ellipse(x, y, long, short, now.orientation || 0, 0, 2 * Math.PI);
    context.fillStyle = `${colour}28`;
    context.fill(mask);
    stroke(mask, colour, now.quality < data.trusted ? [3 * pen, 5 * pen] : []);
    label(`${object}`, x + long + 4 * pen, y, colour);
  }
  for (const contact of tables.contacts) {
    const current = Math.abs(contact.t - player.time) < data.contact_shown;
    const [[x, y], r] = [at(contact), 6 * pen];
    if (!known(x, y) || !(current || concerns(contact))) continue;
    stroke(new Path2D(`M${x} ${y - r}l${r} ${r}l${-r} ${r}l${-r} ${-r}z`), "#fff");
    if (current) label(`${contact.kind || "contact"} ${contact.t.toFixed(3)} s`, x + 2 * r, y + 3 * r, "#fff");
  }
}

// A browser prints a video blank, so for paper the picture goes on the canvas too.
function drawOverlay(onPaper = false) {
  const canvas = $("#overlay");
  if (!canvas) return;
  const pen = onPaper ? 2 : devicePixelRatio;
  canvas.width = Math.max(1, canvas.clientWidth * pen);
  canvas.height = (canvas.width * view.height) / view.width;
  if (onPaper && media.view) canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
  if ($("#marks").checked) drawMarks(canvas.getContext("2d"), canvas.width, pen);
}

function startVideo() {
  video.src = URL.createObjectURL(new Blob([bytesOf(media.mp4)], { type: "video/mp4" }));
  const follow = () => showTime(Math.max(data.span[0], video.currentTime + media.start - FRAME_SLACK));
  // The frame callback gives the time of the picture on screen, so the marks never run ahead of it.
  const exact = media.view && video.requestVideoFrameCallback;
  const onFrame = (_, frame) => {
    if (!video.paused) showTime(frame.mediaTime + media.start);
    video.requestVideoFrameCallback(onFrame);
  };
  const onTick = () => video.paused || (follow(), requestAnimationFrame(onTick));
  if (exact) video.requestVideoFrameCallback(onFrame);
  else video.addEventListener("play", onTick);
  for (const event of ["play", "pause"]) {
    video.addEventListener(event, () => ($("#play").textContent = video.paused ? "Play" : "Pause"));
  }
  video.addEventListener("pause", () => (video.ended ? follow() : seek(player.time)));
  video.addEventListener("error", () => ($("#unplayable").hidden = false));
  const toggle = () => (video.paused ? video.play().catch(() => {}) : video.pause());
  $("#play").addEventListener("click", toggle);
  $("#overlay")?.addEventListener("click", toggle);
  $("#speed").addEventListener("change", (event) => (video.playbackRate = event.target.value));
}

function startPlayer() {
  if (media.mp4) startVideo();
  else for (const control of $$(".needs-clip")) control.hidden = true;
  $("#no-clip").hidden = Boolean(media.mp4);
  $(".stage")?.style.setProperty("--aspect", view.width / view.height);
  const slider = Object.assign($("#seek"), { min: data.span[0], max: data.span[1] });
  slider.addEventListener("input", () => seek(Number(slider.value)));
  $("#back").addEventListener("click", () => step(-1));
  $("#forward").addEventListener("click", () => step(1));
  $("#marks")?.addEventListener("change", () => drawOverlay());
  // The source pixel under the pointer, for --point and for corrections.
  $("#overlay")?.addEventListener("pointermove", ({ target, offsetX, offsetY }) => {
    const zoom = view.width / target.clientWidth;
    target.title = `x ${Math.round(view.x + offsetX * zoom)}, y ${Math.round(view.y + offsetY * zoom)}`;
  });
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
    const arrows = event.target === slider ? { ArrowLeft: "#back", ArrowRight: "#forward" } : {};
    const button = { ",": "#back", ".": "#forward", k: "#play", "+": "#zoom-in", "-": "#zoom-out", ...arrows }[event.key];
    if (!button) return;
    event.preventDefault();
    $(button).click();
  });
  player.watchers.push(drawOverlay, () => {
    slider.value = player.time;
    slider.setAttribute("aria-valuetext", ($("#clock").textContent = timeLabel()));
  });
}
