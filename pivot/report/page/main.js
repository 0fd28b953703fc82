// Ties the findings to the player, and prepares the page for paper.

const PAPER_WIDTH = 860; // px, which A4 or Letter shrinks by a fifth, as it does the text.

function select(id) {
  player.finding = data.findings.find((finding) => finding.id === id);
  for (const element of $$(".finding")) element.classList.toggle("chosen", element.id === id);
  if (!data.span) return;
  drawTimeline();
  if (!player.finding.window) return;
  video.pause();
  seek(player.finding.window[0]);
}

function reveal(id) {
  for (let details = $(`#${id}`); details; details = details.parentNode.closest("details")) details.open = true;
  select(id);
  $(`#${id} summary`).focus({ preventScroll: true });
  $(`#${id}`).scrollIntoView({ block: "nearest" });
}

function drawPlots(width) {
  for (const finding of data.findings) {
    const holder = $(`#${finding.id}[open] .plot`);
    if (holder) drawPlot(holder, finding.plot, width ?? Math.max(NARROWEST, holder.clientWidth));
  }
}

function redraw(width) {
  drawPlots(width && width * 0.42);
  if (!data.span) return;
  drawTimeline(width);
  drawOverlay(Boolean(width));
}

for (const element of $$(".finding")) {
  $("summary", element).addEventListener("click", () => element.open || select(element.id));
  // A law's text is in the page once, with its first finding.
  $(".written pre", element).textContent ||= $(".written pre", element.closest(".law")).textContent;
  element.addEventListener("toggle", () => drawPlots());
  $(".show", element)?.addEventListener("click", () => {
    select(element.id);
    $("#evidence").scrollIntoView({ block: "nearest" });
    $("#seek").focus({ preventScroll: true });
  });
}

let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = $$("details.print:not([open])");
  for (const details of unfolded) details.open = true;
  redraw(PAPER_WIDTH);
});
addEventListener("afterprint", () => {
  for (const details of unfolded) details.open = false;
  redraw();
});
addEventListener("resize", () => matchMedia("print").matches || redraw());

startHandover();
if (data.span) {
  startPlayer();
  startTimeline(reveal);
  const leading = data.findings.find((finding) => finding.window);
  if (leading?.status === "violated") select(leading.id);
  seek(leading ? (leading.window[0] + leading.window[1]) / 2 : data.span[0]);
}
