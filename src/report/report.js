// Shows the figures that the reader picks, and the values under the pointer. The program draws
// every figure; nothing here computes or plots.
"use strict";
const byId = (id) => document.getElementById(id);
const picked = (id) => byId(id).selectedIndex;

// Takes over the figures' titles from the browser, which is slow to show them.
function adoptTitles(root) {
  for (const title of root.querySelectorAll("svg title")) {
    title.parentNode.dataset.tip = title.textContent;
    title.remove();
  }
}

function unpack(id) {
  const bytes = Uint8Array.from(atob(byId(id).textContent), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

let bundle = {};
async function show() {
  const id = `bundle-${picked("study")}-${picked("class")}`;
  if (bundle.id !== id) bundle = { id, figures: unpack(id) };
  const figures = await bundle.figures;
  if (bundle.id !== id) return; // The reader has moved on.
  const group = picked("group");
  const search = `${group} ${picked("split")}`;
  const keys = ["floors", `fronts ${search}`, `convergence ${search}`, `features ${group}`, "wilcoxon"];
  for (const key of keys) {
    const kind = key.split(" ")[0];
    const lacking = kind === "fronts" ? "Some runs of this class, group and split are missing." : "";
    byId(kind).innerHTML = figures[key] || lacking;
  }
  adoptTitles(byId("searches"));
}

// Lists the study's classes and groups, and keeps the reader's choice if the study has it.
function listChoices() {
  for (const id of ["class", "group"]) {
    const list = byId(id);
    const before = list.value;
    list.replaceChildren(byId(`${id}-${picked("study")}`).content.cloneNode(true));
    list.selectedIndex = Math.max(0, [...list.options].findIndex(({ value }) => value === before));
  }
}

// A path of dots has a <desc>: a line of names, then a line of values for each dot.
function nearestDot(svg, event) {
  const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  let nearest = { distance: 10 };
  for (const desc of svg.querySelectorAll("desc")) {
    [...desc.parentNode.getAttribute("d").matchAll(/M([\d.]+) ([\d.]+)/g)].forEach(([, x, y], index) => {
      const distance = Math.hypot(x - pointer.x, y - pointer.y);
      if (distance < nearest.distance) nearest = { distance, desc, index };
    });
  }
  if (!nearest.desc) return "";
  const lines = nearest.desc.textContent.split("\n");
  const values = lines[nearest.index + 1].split("\t");
  return lines[0].split("\t").map((name, i) => `${name}: ${values[i]}`).join("\n");
}

function hover(event) {
  const svg = event.target.closest("svg");
  const tip = byId("tip");
  tip.textContent = event.target.dataset.tip || (svg ? nearestDot(svg, event) : "");
  tip.hidden = !tip.textContent;
  const beside = (at, size, room) => (at + 14 + size > room ? at - 14 - size : at + 14);
  tip.style.left = "0"; // Measured where the window's edge does not squeeze it.
  tip.style.left = `${beside(event.clientX, tip.offsetWidth, innerWidth - 20)}px`;
  tip.style.top = `${beside(event.clientY, tip.offsetHeight, innerHeight)}px`;
}

function pickTile({ target }) {
  if (!target.dataset.pick) return;
  const [study, ofClass, group] = target.dataset.pick.split(" ");
  byId("study").selectedIndex = study;
  listChoices();
  byId("class").selectedIndex = ofClass;
  byId("group").selectedIndex = group;
  show().then(() => byId("searches").scrollIntoView());
}

adoptTitles(document);
document.body.addEventListener("pointermove", hover);
addEventListener("scroll", () => (byId("tip").hidden = true));
if (byId("controls")) {
  document.body.addEventListener("click", pickTile);
  byId("study").addEventListener("change", listChoices);
  byId("controls").addEventListener("change", show);
  listChoices();
  show();
}
