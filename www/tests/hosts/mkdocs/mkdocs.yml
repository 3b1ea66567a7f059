site_name: mylib
site_url: !ENV SITE_URL
theme:
  name: !ENV THEME
  # Both would come from other hosts.
  font: false
  highlightjs: false
  # Material's options
  features: [navigation.instant, navigation.footer]
  palette:
    scheme: slate
