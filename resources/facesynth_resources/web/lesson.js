// Each figure was drawn beforehand at a few settings of its slider.

for (const figure of document.querySelectorAll("figure")) {
  const slider = figure.querySelector("input");
  const stills = figure.querySelectorAll(".still");
  const show = () => {
    stills.forEach((still, index) => (still.hidden = index !== slider.valueAsNumber));
    slider.ariaValueText = figure.querySelector("output").value =
      stills[slider.valueAsNumber].dataset.reading;
  };
  slider.addEventListener("input", show);
  show();
}
