import { grown, overlap, sizeOf } from "./box.js";

const RIDGE_SHADE = 0.7;

/** Shows a stack on a surface: the components' colours, the guide lines, and an edge between two things of one colour. */
export class MapView {
  constructor(surface, components, showsEdges) {
    Object.assign(this, { surface, showsEdges });
    this.colours = components.map(({ colour }) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)));
  }

  show(stack) {
    this.surface.resize(stack.width, stack.height);
    this.update(stack, stack.box);
  }

  update(stack, changed) {
    const { labels, owners, lines, width } = stack;
    const box = overlap(grown(changed, 1), stack.box);
    const image = new ImageData(...sizeOf(box));
    const pixels = image.data;
    const parts = (a, b) => owners[a] !== owners[b] && labels[a] === labels[b] && this.showsEdges;
    for (let y = box[1], at = 0; y < box[3]; y++) {
      for (let x = box[0], index = y * width + x; x < box[2]; x++, index++) {
        const ridge = (x > 0 && parts(index, index - 1)) || (y > 0 && parts(index, index - width));
        const shade = (ridge ? RIDGE_SHADE : 1) * (1 - lines[index] / 290);
        const colour = this.colours[labels[index]];
        pixels[at++] = colour[0] * shade;
        pixels[at++] = colour[1] * shade;
        pixels[at++] = colour[2] * shade;
        pixels[at++] = 255;
      }
    }
    this.surface.put(image, box[0], box[1]);
  }
}
