"""What spelling alone cannot tell: which words are names, and which only look so."""

from functools import cache
from pathlib import Path

from becki_core.model.english import STOP_WORDS, stem

EVERYDAY_FILE = Path(__file__).with_name("everyday.txt")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _by_key(text: str) -> dict[str, str]:
    return {name.casefold(): name for name in text.split()}


SERVICES = _by_key("""
    Airflow Algolia Auth0 AWS Azure BigQuery Bitbucket Caddy Cassandra CircleCI ClickHouse
    Cloudflare CloudFront CloudWatch CockroachDB Codecov Confluence CouchDB Databricks Datadog
    Dependabot DigitalOcean Discord Docker DuckDB DynamoDB EC2 ECS EKS Elasticsearch etcd Fargate
    Fastly Figma Firebase Firestore GCP GitHub GitLab GKE Gmail Grafana HAProxy Heroku HubSpot
    InfluxDB Istio Jaeger Jenkins Jira Kafka Keycloak Kibana Kinesis Kubernetes Lambda Linear
    Mailchimp Mailgun MariaDB Memcached MinIO MongoDB MySQL NATS Neo4j Netlify nginx Notion Okta
    OpenAI OpenSearch PagerDuty PayPal PgBouncer Postgres Postmark Prometheus PyPI RabbitMQ RDS
    Redis Redshift S3 Salesforce SendGrid Sentry SES Shopify Slack Snowflake SNS Solr Splunk SQLite
    SQS Stripe Supabase Traefik Travis Twilio Valkey Vercel Zendesk ZooKeeper Zoom
""")
LIBRARIES = _by_key("""
    aiohttp Alembic Angular Ansible asyncio axios Babel Bazel Black Bootstrap C# C++ Cargo Celery
    Click Clojure CMake curl Cypress Deno Django Drizzle Electron Elixir Erlang esbuild ESLint
    Express FastAPI ffmpeg Flask Flutter Go Gradle GraphQL gRPC Gulp Gunicorn Haskell Helm Hibernate
    Homebrew httpx Java JavaScript Jest Jinja jQuery JUnit Keras Kotlin Laravel lodash matplotlib
    Maven Mocha mypy Next.js Node.js npm NumPy Nuxt OpenSSL OpenTelemetry pandas Perl PHP Playwright
    pnpm Poetry PostCSS Prettier Prisma Protobuf psycopg Pulumi Puppeteer Pydantic pytest Python
    PyTorch Rails React Redux Rollup RSpec Ruby Ruff Rust Sass Scala scikit-learn SciPy Selenium
    serde Sidekiq Spark Spring SQLAlchemy Starlette Storybook Svelte Swift Tailwind TensorFlow
    Terraform tokio TypeScript urllib3 Uvicorn Vite Vitest Vue webpack Yarn Zod
""")
PRODUCTS = _by_key("""
    Alpine Amazon Android Apple ChatGPT Chrome Claude Codex Copilot Cursor Debian Excel Firefox
    FreeBSD Gemini Git Google iOS Linux macOS Microsoft Outlook Safari Ubuntu Unix Windows Xcode
""")
SPELLINGS = {
    "golang": "go",
    "k8s": "kubernetes",
    "mongo": "mongodb",
    "nextjs": "next.js",
    "node": "node.js",
    "nodejs": "node.js",
    "postgresql": "postgres",
    "reactjs": "react",
    "sqlite3": "sqlite",
    "vue.js": "vue",
}
GIVEN_NAMES = _words("""
    aaron abdul adam adrian ahmed aisha alan albert alberto alejandro alex alexander alexandra ali
    alice alicia amanda amelia amir amit amy ana anders andre andrea andreas andrew andy angela
    anita ann anna anne anthony anton antonio arjun arthur ashley ayesha barbara beatriz ben
    benjamin beth betty bill bob boris brandon brian bruce bruno camila carl carla carlos carmen
    carol caroline catherine charles charlie charlotte chen chloe chris christina christine
    christopher claire clara colin craig dan dana daniel daniela dave david deborah deepak dennis
    diana diego dmitri donna ed eduardo edward elena eli elizabeth ella ellen emily emma eric erik
    erin ethan eva eve fatima felix fernando fiona francesca frank fred gabriel gary george gina
    giulia grace greg hannah hans harry hassan heather helen henry hiro hugo ian ibrahim igor ines
    ingrid irene isaac isabel ivan jack jacob jake james jamie jan jane janet jason javier jean jeff
    jen jennifer jenny jeremy jess jessica jim joanna joao joe johan john jon jonas jonathan jordan
    jorge jose joseph josh joshua juan julia julian julie justin kai karen karl kate katie keith
    kelly ken kenji kevin kim kyle lars laura lauren lee leila lena leo liam linda lisa liz luca
    lucas lucia lucy luis luke marc marco marcus margaret maria marie mario mark marta martin mary
    mateo matt matthew max maya megan mei melissa mia michael michelle miguel mike mohammed monica
    nadia nancy naomi natalia natalie nathan neil nick nicolas nicole nina noah nora olga oliver
    olivia omar oscar pablo patricia patrick paul paula pedro pete peter phil philip pierre priya
    rachel rafael rahul raj ravi rebecca ricardo richard rita rob robert roberto robin roger rosa
    rose ruth ryan sam samantha samuel sandra sanjay sara sarah scott sean sebastian sergei simon
    sofia sophia sophie stefan stephanie stephen steve steven sue susan sven tanya ted teresa theo
    thomas tim tina tobias todd tom tomas tony tyler vanessa victor victoria vikram vincent wei
    wendy will william yuki yusuf zach zoe
""")
# Names that are everyday words as well. They count only where a capital sets them apart.
ALSO_WORDS = _words("""
    alpine amazon angular apple bill black bob bootstrap cargo carol chrome click codex confluence
    curl cursor discord drizzle ed electron eve excel express flask flutter frank go grace gulp helm
    hibernate jack jan jean jest ken lambda linear mark max mocha node notion outlook pandas poetry
    postmark prettier rails react rob robin roger rollup rose ruby rust safari slack snowflake spark
    spring stripe sue swift will windows yarn zoom
""")
SERVICE_NOUNS = ("service", "microservice", "api", "gateway", "daemon", "worker", "cluster", "svc")
LIBRARY_NOUNS = ("library", "crate", "gem", "package", "framework", "sdk")
TITLES = _words("dr mr mrs ms prof")
# What only a person does, or is done to.
PERSON_VERBS = _words("""
    agreed agrees asked believes decided disagreed disagrees emailed likes mentioned objected owes
    prefers promised proposed replied said suggested thinks thought told volunteered
""")
BEFORE_PERSONS = _words("ask asked cc emailed hey hi met ping promised tell thanks told")
FILE_ENDINGS = _words("""
    bash bat c cc cfg cjs clj conf cpp cs css csv dart docx env erb ex exs go gradle graphql h hpp
    hs html ini ipynb java jpg js json jsonl jsx kt lock lua md mdx mjs njk pdf php plist png proto
    ps1 py pyi rb rs rst sass scala scss sh sql svelte svg swift tf toml ts tsx txt vue xlsx xml
    yaml yml zig zsh
""")
FILE_NAMES = _words("""
    .dockerignore .editorconfig .env .gitattributes .gitignore .npmrc .nvmrc Dockerfile Gemfile
    Jenkinsfile Makefile Procfile
""")
CALENDAR = _words("""
    apr april aug august dec december feb february fri friday january jul july jun june mar march
    may mon monday nov november oct october sat saturday sep sept september sun sunday thu thur
    thurs thursday today tomorrow tonight tue tues tuesday wed wednesday yesterday
""")
PEOPLES = _words("""
    african american arabic asian british canadian chinese dutch english european french german
    indian irish italian japanese korean polish portuguese russian spanish swedish welsh
""")
# Words that stand before "service" or "library" and do not say which.
VAGUE = STOP_WORDS | _words("""
    actual additional another async backend base best better big central certain client common
    community complete core correct current custom customer default different digital downstream
    entire every existing external few final first following full general generic given good great
    high-level individual internal large last latest legacy little local low-level main many missing
    more most multiple native new next official old one only original other own particular previous
    primary private proper public real relevant remote resulting right same second separate several
    shared similar simple single small specific stable standalone standard sync third third-party
    three top-level two underlying upstream various web whole
""")
# Words that get a capital in labels, greetings and headings, and name nothing.
COMMON = (
    VAGUE
    | CALENDAR
    | PEOPLES
    | _words("""
    above accept add after agree ah allow almost alright although always amazing answer anyone
    anyway app appendix apply ask author avoid awesome back bad before below besides between bug
    build bump button bye call cancel case change chapter check cheers choose class clean close code
    come config congrats cons consider content context continue cool copy create dad data date dear
    debug delete design detail details docs draft drop edit either else enable end ensure enter
    error even ever everybody everyone everything example fail false feature feel field figure file
    finally find fine finish fix form get give glad god gonna gotta guess guide haha happy header
    hello help hence hey hi high hmm home hope however id improve info input instead internet issue
    item keep key know later let like link list lol look love low luck make man manager maybe
    meanwhile medium merge message method mode model mom move mum name need never nice nobody none
    nope note notes nothing now null number off oh ok okay omg once oops open out output over
    overall overview page part path people per perhaps phase plan please plus point problem project
    pros pull push put read ref release remove rename replace report request result return revert
    review run save say search see seems self send server service set settings show sign since size
    skip somebody someone soon sorry sounds source stage start state status step still stop story
    style submit success summary support sure system table take talk task team tell test tests text
    thank thanks therefore thing things think though through thus time title todo true try type
    under unless until up update upgrade use user users value version via view wait want well
    whatever within without woah work wow write yay yeah yep yes yet yup
""")
)


def is_everyday(word: str) -> bool:
    """Whether this lower-case word is one of plain English."""
    return word in COMMON or stem(word) in _everyday_stems()


@cache
def _everyday_stems() -> frozenset[str]:
    return _words(EVERYDAY_FILE.read_text(encoding="utf-8")) | set(map(stem, COMMON))
