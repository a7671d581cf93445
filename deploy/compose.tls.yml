# Adds HTTPS for ISOSCOPE_DOMAIN, with a certificate that Caddy obtains and renews.

services:
  proxy:
    # A new volume belongs to root. It still has no capability but that of binding a port.
    user: "0:0"
    environment:
      ISOSCOPE_SITE: ${ISOSCOPE_DOMAIN:?name the domain in ISOSCOPE_DOMAIN}, :8080
      XDG_DATA_HOME: /data
    ports: ["80:80", "443:443"]
    volumes: ["certificates:/data"]

volumes:
  certificates:
