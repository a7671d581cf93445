global:
  scrape_interval: 15s

scrape_configs:
  - job_name: isoscope
    dns_sd_configs:
      - names: [isoscope]
        type: A
        port: 8080
        refresh_interval: 15s
