// GraphiQL, at /graphql. It is bundled apart from the Reflex pages: see ui/build.py.
import { createGraphiQLFetcher } from "@graphiql/toolkit";
import { GraphiQL } from "graphiql";
import "graphiql/style.css";
import { createClient } from "graphql-ws";
import { createRoot } from "react-dom/client";

const url = `${location.origin}/graphql`;
const wsClient = createClient({ url: url.replace(/^http/, "ws") });

createRoot(document.getElementById("graphiql")!).render(
  <GraphiQL
    fetcher={createGraphiQLFetcher({ url, wsClient, enableIncrementalDelivery: false })}
    defaultQuery={"{\n  viewer {\n    name\n  }\n}\n"}
  />,
);
