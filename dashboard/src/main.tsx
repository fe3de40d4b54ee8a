import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { queries, stayConnected } from "./data/connection.ts";
import { App } from "./shell/app.tsx";
import "./styles/theme.css";
import "./styles/shell.css";
import "./styles/navigation.css";
import "./styles/parts.css";
import "./styles/document.css";
import "./styles/history.css";
import "./styles/charts.css";
import "./styles/backtests.css";
import "./styles/overview.css";
import "./styles/run.css";

stayConnected();
const root = document.getElementById("desk");
if (root)
  createRoot(root).render(
    <QueryClientProvider client={queries}>
      <App />
    </QueryClientProvider>,
  );
