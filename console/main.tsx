import "uplot/dist/uPlot.min.css";
import "./styles/base.css";
import "./styles/shell.css";
import "./styles/ui.css";
import "./styles/pages.css";
import "./styles/playground.css";
import { render } from "preact";
import { App } from "./app.js";

render(<App />, document.body);
