// Every page works without these. They keep what was typed, move pictures, and add keys.
import "./forms.js";
import "./keys.js";
import "./live.js";
import "./inspector.js";
import { dismissLater } from "./notices.js";

document.querySelectorAll(".notice").forEach(dismissLater);

document.addEventListener("click", async ({ target }) => {
  const { opens, copies } = target.closest("[data-opens], [data-copies]")?.dataset ?? {};
  if (opens) document.getElementById(opens).showModal();
  if (copies) {
    const field = document.getElementById(copies);
    field.select();
    await navigator.clipboard?.writeText(field.value);
  }
});

// On a wide page the quotes stand beside the text, so pointing at a citation is enough to read it.
document.addEventListener("mouseover", ({ target }) => {
  const cited = target.matches("a.cite") && document.getElementById(target.hash.slice(1));
  if (!cited) return;
  document.querySelector(".pointed")?.classList.remove("pointed");
  cited.classList.add("pointed");
  const side = cited.closest(".side");
  side?.scrollTo({ top: cited.offsetTop - side.clientHeight / 3, behavior: "smooth" });
});
