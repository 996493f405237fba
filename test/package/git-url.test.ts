// npm installs every dev dependency to build a git URL, so this has a script of its own: `npm run test:git-url`.
import { pathToFileURL } from "node:url";

import { testInstalled } from "./installed.js";

describe("the latest commit by its git URL, in an empty project", () => {
    testInstalled(() => `git+${pathToFileURL(process.cwd()).href}`);
});
