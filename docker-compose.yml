# Label Studio, set up as `make label-studio` sets it up. See docs/label-studio.md.
services:
  label-studio:
    image: heartexlabs/label-studio:1.23.2
    command: ["label-studio", "start", "--no-browser"]
    ports:
      - "127.0.0.1:${PORT:-8080}:8080"
    environment:
      LABEL_STUDIO_USERNAME: "${LABEL_STUDIO_USERNAME:?set it to your own e-mail address}"
      LABEL_STUDIO_PASSWORD: "${LABEL_STUDIO_PASSWORD:?set it to a long random password}"
      LABEL_STUDIO_USER_TOKEN: "${LABEL_STUDIO_API_KEY:?set it to 40 random hexadecimal digits}"
      LABEL_STUDIO_COLLECT_ANALYTICS: "false"
      LABEL_STUDIO_LATEST_VERSION_CHECK: "false"
      LABEL_STUDIO_SENTRY_DSN: ""
      LABEL_STUDIO_FRONTEND_SENTRY_DSN: ""
      LABEL_STUDIO_DEBUG: "false"
      LABEL_STUDIO_DISABLE_SIGNUP_WITHOUT_LINK: "true"
      LABEL_STUDIO_ENABLE_LEGACY_API_TOKEN: "true"
      LABEL_STUDIO_EDITOR_KEYMAP: '{"annotation:submit":{"key":"space,ctrl+enter"}}'
    volumes:
      - label-studio:/label-studio/data

  # Starts only when named: `docker compose up elasticsearch`. See docs/elasticsearch.md.
  elasticsearch:
    image: elasticsearch:9.1.5
    profiles: ["search"]
    # The container checks the password, because Compose would demand it for Label Studio too.
    command:
      - bash
      - -c
      - >-
        : "$${ELASTIC_PASSWORD:?set ELASTICSEARCH_PASSWORD to a long random password}";
        exec /usr/local/bin/docker-entrypoint.sh eswrapper
    ports:
      - "127.0.0.1:${ELASTICSEARCH_PORT:-9200}:9200"
    environment:
      ELASTIC_PASSWORD: "${ELASTICSEARCH_PASSWORD:-}"
      ES_JAVA_OPTS: "-Xms2g -Xmx2g"
      discovery.type: single-node
      xpack.security.enabled: "true"
      xpack.security.http.ssl.enabled: "false"
    volumes:
      - elasticsearch:/usr/share/elasticsearch/data

volumes:
  label-studio:
  elasticsearch:
