import { defineConfig, type ProxyOptions } from "vite";

/** Passes to a gateway every path that is not one of Vite's own. */
export function proxyTo(gateway: string): Record<string, ProxyOptions> {
  return { [String.raw`^/(?!$|\?|assets/|src/|@|node_modules/)`]: { target: gateway } };
}

export default defineConfig({ server: { proxy: proxyTo(process.env.ASSIZE_GATEWAY ?? "http://127.0.0.1:8080") } });
