// The paragraph to quote and the annotated still.

const STILL_WIDTH = 1100; // px
const STILL_PICTURE_HEIGHT = 620; // px at most, so that an upright clip leaves room for its caption.

function wrapped(context, text, width) {
  const lines = [""];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`.trim();
    if (lines.at(-1) && context.measureText(longer).width > width) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return lines;
}

function drawStill() {
  const canvas = $("#still");
  const context = canvas.getContext("2d");
  const height = Math.min(STILL_PICTURE_HEIGHT, (STILL_WIDTH * view.height) / view.width);
  const width = (height * view.width) / view.height;
  const finding = player.finding;
  const sentence = finding ? `${data.marks[finding.status]} ${$(`#${finding.id} .sentence`).textContent}` : $("#headline").textContent;
  const lines = [
    ["700 26px", "#16202c", `PIVOT: ${$("#verdict").textContent}`],
    ["22px", "#16202c", sentence],
    ["17px", "#556070", `${data.name} · ${timeLabel()} · SHA-256 ${data.sha256.slice(0, 16)}…`],
  ].flatMap(([size, colour, text]) => {
    const font = (context.font = `${size} system-ui, sans-serif`);
    return wrapped(context, text, STILL_WIDTH - 40).map((line) => ({ font, colour, line }));
  });
  Object.assign(canvas, { width: STILL_WIDTH, height: height + 24 + 32 * lines.length });
  for (const [colour, bottom] of [["#fff", canvas.height], ["#10151c", height]]) {
    context.fillStyle = colour;
    context.fillRect(0, 0, STILL_WIDTH, bottom);
  }
  context.save();
  context.translate((STILL_WIDTH - width) / 2, 0);
  context.clip(new Path2D(`M0 0H${width}V${height}H0z`));
  context.drawImage(video, 0, 0, width, height);
  drawMarks(context, width, 1.6);
  context.restore();
  lines.forEach(({ font, colour, line }, index) => {
    Object.assign(context, { font, fillStyle: colour });
    context.fillText(line, 20, height + 36 + 32 * index, STILL_WIDTH - 40);
  });
  canvas.setAttribute("aria-label", `The frame at ${timeLabel()}. ${sentence}`);
  $("#still-figure").hidden = false;
}

function onPress(button, action, otherwise) {
  $(button).addEventListener("click", async () => {
    const status = $("[role=status]", $(button).parentNode);
    try {
      status.textContent = await action();
    } catch {
      status.textContent = otherwise;
    }
  });
}

function startHandover() {
  const copyQuote = async () => {
    getSelection().selectAllChildren($("#quote"));
    await navigator.clipboard.writeText($("#quote").textContent);
    return "Copied.";
  };
  onPress("#copy-quote", copyQuote, "The text is selected: copy it from there.");
  if (!media.view) return;
  // The still follows the player whenever it rests on a frame.
  for (const event of ["loadeddata", "seeked"]) video.addEventListener(event, () => video.paused && drawStill());
  const png = () => new Promise((resolve) => $("#still").toBlob(resolve));
  const copyStill = async () => {
    await navigator.clipboard.write([new ClipboardItem({ "image/png": png() })]);
    return "Copied.";
  };
  const saveStill = async () => {
    const href = URL.createObjectURL(await png());
    Object.assign(document.createElement("a"), { href, download: `${data.name}.png` }).click();
    return "";
  };
  onPress("#copy-still", copyStill, "This browser will not copy it: save it instead.");
  onPress("#save-still", saveStill, "This browser will not save it.");
}
