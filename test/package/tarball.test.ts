import { readdirSync } from "node:fs";

import { testInstalled } from "./installed.js";
import { run } from "./project.js";

describe("the packed tarball, in an empty project", () => {
    testInstalled((folder) => {
        run(".", "npm", "pack", "--loglevel=error", "--pack-destination", folder);
        return `./${readdirSync(folder)[0]}`;
    });
});
