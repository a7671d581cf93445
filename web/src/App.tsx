import { useEffect, useMemo, useState } from "preact/hooks";

import { inBrowser } from "./engine/browser.ts";
import { hasServer, onServer } from "./engine/server.ts";
import { type Place, PlaceContext } from "./engine/useWork.ts";
import icon from "./icon.svg";
import { readLink } from "./link.ts";
import { AuditPage } from "./pages/audit/AuditPage.tsx";
import { CountPage } from "./pages/count/CountPage.tsx";
import { ExchangePage } from "./pages/exchange/ExchangePage.tsx";
import { LadderPage } from "./pages/ladder/LadderPage.tsx";
import { LogPage } from "./pages/log/LogPage.tsx";
import { SignPage } from "./pages/sign/SignPage.tsx";
import { ValidatePage } from "./pages/validate/ValidatePage.tsx";
import { VolcanoPage } from "./pages/volcano/VolcanoPage.tsx";
import { Notice } from "./parts/Notice.tsx";
import { Switch } from "./parts/Switch.tsx";
import { prefer, preference } from "./preferences.ts";
import { linkBackTo } from "./useLink.ts";

const PAGES = [
  { name: "volcano", title: "Volcano", Page: VolcanoPage },
  { name: "ladder", title: "Ladder", Page: LadderPage },
  { name: "validate", title: "Validate", Page: ValidatePage },
  { name: "exchange", title: "Exchange", Page: ExchangePage },
  { name: "sign", title: "Sign", Page: SignPage },
  { name: "count", title: "Count", Page: CountPage },
  { name: "audit", title: "Audit", Page: AuditPage },
  { name: "log", title: "Logarithm", Page: LogPage },
] as const;

export function App() {
  const [link, setLink] = useState(readLink);
  const [where, setWhere] = useState<Place["where"]>(
    hasServer && preference("where") === "server" ? "server" : "browser",
  );
  const [token, setToken] = useState("");
  const moveTo = (where: Place["where"]) => {
    prefer("where", where);
    setWhere(where);
  };
  const place = useMemo(
    () => ({ where, moveTo, token, setToken, engine: where === "server" ? onServer(token) : inBrowser }),
    [where, token],
  );
  const current = PAGES.find(({ name }) => name === (link.page || "volcano"));

  useEffect(() => {
    const follow = () => setLink(readLink());
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  useEffect(() => {
    document.title = current ? `${current.title} · Isoscope` : "Isoscope";
  }, [current]);

  return (
    <PlaceContext.Provider value={place}>
      <header class="masthead">
        <a class="wordmark" href="#volcano" title="Start again">
          <img src={icon} alt="" width="26" height="26" /> Isoscope
        </a>
        <nav aria-label="Pages">
          {PAGES.map(({ name, title }) => (
            <a
              href={linkBackTo(name)}
              aria-current={name === current?.name ? "page" : undefined}
              // The page has gone on since this was drawn.
              onClick={(event) => name === current?.name && event.preventDefault()}
            >
              {title}
            </a>
          ))}
        </nav>
        <div class="settings">
          {hasServer && (
            <Switch
              label="Compute in the"
              value={where}
              choices={{ browser: "Browser", server: "Server" }}
              onChange={moveTo}
            />
          )}
          <ThemeButton />
        </div>
      </header>
      <main>
        {current && !link.isFromLaterVersion ? (
          <current.Page />
        ) : (
          <>
            <h1>This link cannot be opened</h1>
            <p class="lede">
              {current ? "A later version of Isoscope made it." : "It names a page that Isoscope does not have."}
            </p>
          </>
        )}
      </main>
      <footer>
        <p>
          Every figure is drawn from the answers of the Isoscope core. It is unaudited, and CSIDH-512’s security against
          quantum computers is disputed.
        </p>
        <p>
          {hasServer && <a href="docs">HTTP API</a>} <a href="assets/licenses.txt">Licences</a>
        </p>
      </footer>
      <Notice />
    </PlaceContext.Provider>
  );
}

function ThemeButton() {
  const flip = () => {
    const { dataset } = document.documentElement;
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
    prefer("theme", dataset.theme);
  };
  return (
    <button type="button" class="icon" aria-label="Switch between light and dark" onClick={flip}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path fill-rule="evenodd" d="M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1Zm0 1.4a5.6 5.6 0 0 1 0 11.2Z" />
      </svg>
    </button>
  );
}
