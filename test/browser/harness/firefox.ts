import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { serve } from "./site.js";

const PATIENCE_MS = 100_000;

/** Allows autoplay and turns Firefox's own traffic off. What is left of it goes to the test's server, as a proxy. */
const preferences = (port) => ({
    "media.autoplay.default": 0,
    "media.autoplay.block-webaudio": false,
    "app.normandy.enabled": false,
    "app.update.disabledForTesting": true,
    "browser.newtabpage.enabled": false,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": false,
    "browser.safebrowsing.malware.enabled": false,
    "browser.safebrowsing.phishing.enabled": false,
    "browser.shell.checkDefaultBrowser": false,
    "browser.startup.homepage_override.mstone": "ignore",
    "datareporting.healthreport.uploadEnabled": false,
    "datareporting.policy.dataSubmissionEnabled": false,
    "dom.push.connection.enabled": false,
    "extensions.getAddons.cache.enabled": false,
    "extensions.systemAddon.update.enabled": false,
    "extensions.update.enabled": false,
    "media.gmp-manager.updateEnabled": false,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "network.dns.disabled": true,
    "network.trr.mode": 5,
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": port,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": port,
    "network.proxy.failover_direct": false,
    "network.proxy.allow_bypass": false,
});

/** Opens a built page in a headless Firefox with a fresh profile, and returns the JSON that the page posts. */
export async function runInFirefoxAsync(folder) {
    const server = await serve(folder);
    const profile = mkdtempSync(join(tmpdir(), "foley-firefox-"));
    const lines = Object.entries(preferences(Number(new URL(server.origin).port))).map(
        ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
    );
    writeFileSync(join(profile, "user.js"), lines.join(""));
    const flags = ["--headless", "--no-remote", "--profile", profile, server.origin];
    const env = { ...process.env, HOME: profile, MOZ_CRASHREPORTER_DISABLE: "1" };
    const firefox = spawn(process.env.FIREFOX_BIN || "firefox-esr", flags, { env, stdio: "ignore" });
    const ended = once(firefox, "exit").then(
        ([code]) => `Firefox exited with code ${code}.`,
        () => "No firefox-esr on PATH. Install it, or set FIREFOX_BIN to a Firefox.",
    );
    const tooLate = sleep(PATIENCE_MS, "The page posted no result.", { ref: false });
    try {
        const failed = Promise.race([ended, tooLate]).then((reason) => Promise.reject(new Error(reason)));
        return await Promise.race([server.posted, failed]);
    } finally {
        firefox.kill();
        await ended;
        server.close();
        rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
    }
}
