import { render } from "preact";
import { App } from "./App.tsx";
import { follow } from "./state/connection.ts";
import { followSignOut } from "./state/session.ts";
import "./styles/theme.css";
import "./styles/layout.css";
import "./styles/forms.css";
import "./styles/records.css";

follow();
followSignOut();
render(<App />, document.body.appendChild(document.createElement("div")));
