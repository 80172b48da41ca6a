<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="terrain" tilewidth="16" tileheight="16" tilecount="16" columns="8">
 <image source="../sprites/terrain.png" width="128" height="32"/>
 <tile id="0" type="Plain">
  <properties>
   <property name="foot" type="int" value="1"/>
   <property name="treads" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="1" type="Plain">
  <properties>
   <property name="foot" type="int" value="1"/>
   <property name="treads" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="2" type="Forest">
  <properties>
   <property name="cover" type="int" value="1"/>
   <property name="foot" type="int" value="1"/>
   <property name="treads" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="3" type="Mountain">
  <properties>
   <property name="cover" type="int" value="2"/>
   <property name="foot" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="4" type="Lake"/>
 <tile id="5" type="Road">
  <properties>
   <property name="foot" type="int" value="1"/>
   <property name="treads" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="6" type="Road">
  <properties>
   <property name="foot" type="int" value="1"/>
   <property name="treads" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="7" type="Road">
  <properties>
   <property name="foot" type="int" value="1"/>
   <property name="treads" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="8" type="Bridge">
  <properties>
   <property name="foot" type="int" value="1"/>
   <property name="treads" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="9" type="Road">
  <properties>
   <property name="foot" type="int" value="1"/>
   <property name="treads" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="10" type="River">
  <properties>
   <property name="foot" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="11" type="Wall"/>
</tileset>
