<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for route in routes | sort %}
<url><loc>{{ config.url }}{{ route if route != "index.html" }}</loc></url>
{% endfor %}
</urlset>
