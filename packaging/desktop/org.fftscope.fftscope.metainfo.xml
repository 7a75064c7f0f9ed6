<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.fftscope.fftscope</id>
  <name>fftscope</name>
  <summary>Explore FFT spectra, and find out why two FFT outputs differ</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT AND GPL-3.0-or-later</project_license>
  <description>
    <p>
      Open an image or a volume and see its spectrum at once, in physical units, computed on the GPU or
      the CPU. Measure spacings, filter, and export figures.
    </p>
    <p>
      For programmers, fftscope compares cuFFT, VkFFT and FFTW against a more precise reference, teaches
      their conventions, and names the cause when a program's FFT output is not what was expected.
    </p>
  </description>
  <launchable type="desktop-id">fftscope.desktop</launchable>
  <provides>
    <binary>fftscope</binary>
    <mediatype>application/x-fftscope-project</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
