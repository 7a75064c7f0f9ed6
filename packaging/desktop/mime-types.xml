<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fftscope-project">
    <comment>fftscope project</comment>
    <sub-class-of type="application/json"/>
    <icon name="fftscope"/>
    <glob pattern="*.fftscope"/>
  </mime-type>
  <mime-type type="application/x-numpy-data">
    <comment>NumPy array</comment>
    <glob pattern="*.npy"/>
    <magic><match type="string" offset="0" value="\x93NUMPY"/></magic>
  </mime-type>
  <mime-type type="application/x-numpy-archive">
    <comment>NumPy archive</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.npz"/>
  </mime-type>
  <mime-type type="application/x-mrc">
    <comment>MRC image or volume</comment>
    <!-- MARC catalogue records have the same extension. With equal weights the content decides. -->
    <glob pattern="*.mrc"/>
    <glob pattern="*.mrcs"/>
    <glob pattern="*.ccp4"/>
    <magic><match type="string" offset="208" value="MAP "/></magic>
  </mime-type>
  <mime-type type="application/x-nifti">
    <comment>NIfTI volume</comment>
    <glob pattern="*.nii"/>
    <glob pattern="*.nii.gz"/>
  </mime-type>
  <mime-type type="application/x-digital-micrograph">
    <comment>DigitalMicrograph image</comment>
    <glob pattern="*.dm3"/>
    <glob pattern="*.dm4"/>
  </mime-type>
  <mime-type type="application/x-matlab-data">
    <comment>MATLAB data</comment>
    <glob pattern="*.mat" weight="40"/>
    <magic><match type="string" offset="0" value="MATLAB "/></magic>
  </mime-type>
</mime-info>
