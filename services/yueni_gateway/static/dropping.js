// Takes files that are dropped on a panel, or chosen with its file input.

export function wireDropping(panel, take) {
  const [zone, input] = [panel.querySelector(".drop"), panel.querySelector("[type=file]")];
  input.addEventListener("change", () => {
    take([...input.files]);
    input.value = "";
  });
  for (const name of ["dragover", "dragleave", "drop"]) {
    // On the window, since a file that missed the panel would replace the page.
    addEventListener(name, (event) => {
      if (panel.hidden || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("over", name === "dragover");
      if (name === "drop") take([...event.dataTransfer.files]);
    });
  }
}
