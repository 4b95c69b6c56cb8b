// Shows the chosen edge or variable beside the graph, which stays where the reader left it.
import { Canvas } from "./canvas.js";
import { fetchPart } from "./live.js";

const canvases = [...document.querySelectorAll("[data-canvas]")].map((frame) => new Canvas(frame));
const canvas = canvases.find(({ frame }) => frame.matches(".selects"));
const inspector = () => document.getElementById("inspector");
let wanted;

async function show(address) {
  wanted = address;
  // A ruling typed meanwhile must not land on the edge that is being left.
  inspector().querySelectorAll("button[data-key]").forEach((button) => delete button.dataset.key);
  const fresh = await fetchPart(address, "inspector").catch(() => null);
  if (address !== wanted) return;
  if (!fresh) return location.assign(address);
  inspector().replaceWith(fresh);
  // A large model is drawn in part, and the server always draws the chosen edge.
  if (!canvas.select(fresh.dataset) && fresh.dataset.tail) return location.reload();
  fresh.focus({ preventScroll: true });
  if (fresh.getBoundingClientRect().top > innerHeight / 2) fresh.scrollIntoView({ behavior: "smooth" });
}

if (canvas) {
  canvas.select(inspector().dataset);
  addEventListener("popstate", () => show(location.href));
  document.addEventListener("click", (event) => {
    const address = event.target.closest(".selects a, a[data-select], .statement a")?.getAttribute("href");
    if (!address || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState(null, "", address);
    show(address);
  });
}
