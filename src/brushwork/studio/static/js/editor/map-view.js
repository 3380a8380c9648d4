import { grown, overlap, sizeOf } from "./box.js";

const RIDGE_SHADE = 0.7;

/** Shows planes on a surface: the components' colours, a darker edge where depth changes, and the guide lines. */
export class MapView {
  constructor(surface, components) {
    this.surface = surface;
    this.colours = components.map(({ colour }) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)));
  }

  show(planes) {
    this.surface.resize(planes.width, planes.height);
    this.update(planes, planes.box);
  }

  update(planes, changed) {
    const { labels, depth, lines, width } = planes;
    const box = overlap(grown(changed, 1), planes.box);
    const image = new ImageData(...sizeOf(box));
    const pixels = image.data;
    const parts = (a, b) => depth[a] !== depth[b] && labels[a] === labels[b];
    let at = 0;
    planes.each(box, (index, x, y) => {
      const ridge = (x > 0 && parts(index, index - 1)) || (y > 0 && parts(index, index - width));
      const shade = (ridge ? RIDGE_SHADE : 1) * (1 - lines[index] / 290);
      const colour = this.colours[labels[index]];
      pixels[at++] = colour[0] * shade;
      pixels[at++] = colour[1] * shade;
      pixels[at++] = colour[2] * shade;
      pixels[at++] = 255;
    });
    this.surface.put(image, box[0], box[1]);
  }
}
