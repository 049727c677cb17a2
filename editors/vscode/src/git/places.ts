import { realpath } from "node:fs/promises";
import { dirname, relative, sep } from "node:path";
import type { ProjectIdentity } from "../api/shapes";
import { checkoutOf, identify, topOf } from "./repository";

export interface Place {
  top: string;
  project: ProjectIdentity;
  /** As routing rules name it. */
  folder: string;
  /** The file, as git and the vault name it. */
  path?: string;
}

/** Finds the repository of a file or folder. Identifying one walks its history, so that is kept. */
export class Places {
  private readonly known = new Map<string, Place>();

  async ofFolder(folder: string): Promise<Place | undefined> {
    const top = await topOf(folder);
    if (!top) return undefined;
    const place = this.known.get(top) ?? {
      top,
      project: await identify(top),
      folder: await checkoutOf(top),
    };
    // One with no key yet gets it with its first commit.
    if (place.project.root ?? place.project.remote) this.known.set(top, place);
    return place;
  }

  async ofFile(file: string): Promise<Place | undefined> {
    const real = await realpath(file).catch(() => undefined);
    const place = real && (await this.ofFolder(dirname(real)));
    if (!real || !place) return undefined;
    return { ...place, path: relative(place.top, real).replaceAll(sep, "/") };
  }
}
