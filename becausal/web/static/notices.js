const MILLISECONDS_A_LETTER = 70;

export function dismissLater(notice) {
  notice.addEventListener("click", () => notice.remove());
  setTimeout(() => notice.remove(), 3000 + MILLISECONDS_A_LETTER * notice.textContent.length);
}

// In the form itself if it has fields, so that the message stands beside what was typed.
export function complain(message, form) {
  const problem = Object.assign(document.createElement("p"), { className: "problem", textContent: message });
  problem.setAttribute("role", "alert");
  const isInline = form && (!form.matches(".act") || form.closest("dialog"));
  (isInline ? form : document.querySelector(".notices")).append(problem);
  if (isInline) problem.scrollIntoView({ block: "nearest" });
  else dismissLater(problem);
}
