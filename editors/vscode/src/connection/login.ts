import type { Access } from "../api/client";
import { parseObject } from "../api/http";
import { Problem } from "../api/problem";
import { type Grant, renew } from "./oauth";

const KEY = "login";

export interface Secrets {
  get(key: string): PromiseLike<string | undefined>;
  store(key: string, value: string): PromiseLike<void>;
  delete(key: string): PromiseLike<void>;
}

/** The editor's own sign-in. Address and tokens are one secret, so nothing can part them. */
export class Login {
  private renewing: Promise<void> | undefined;

  constructor(private readonly secrets: Secrets) {}

  /** Read afresh, as another window may have renewed it. An ended one has an empty token. */
  async read(): Promise<Grant | undefined> {
    return parseObject((await this.secrets.get(KEY)) ?? "") as Grant | undefined;
  }

  async save(grant: Grant | undefined): Promise<void> {
    await (grant ? this.secrets.store(KEY, JSON.stringify(grant)) : this.secrets.delete(KEY));
  }

  async access(refused?: string): Promise<Access | undefined> {
    let grant = await this.read();
    if (grant?.renewal && grant.token === refused) {
      this.renewing ??= this.renew(refused).finally(() => {
        this.renewing = undefined;
      });
      await this.renewing;
      grant = await this.read();
    }
    if (grant && !grant.token) {
      throw new Problem("UNAUTHORIZED", `The editor has no token for ${grant.url}.`, "Connect.");
    }
    return grant && { url: grant.url, token: grant.token, hosted: true, isApp: !!grant.renewal };
  }

  private async renew(refused: string): Promise<void> {
    const old = await this.read();
    if (old?.token !== refused) return;
    // An ended grant keeps its address: falling back would put writes in another vault.
    const renewed = (await renew(old)) ?? { url: old.url, token: "" };
    if ((await this.read())?.token === refused) await this.save(renewed);
  }
}
